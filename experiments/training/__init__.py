"""`train`, with a folder for each method. PyTorch is imported only once a run begins."""
