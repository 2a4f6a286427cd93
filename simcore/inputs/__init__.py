"""What users give us: checking it, reading and writing it, and reporting mistakes."""
