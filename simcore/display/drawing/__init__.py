"""A picture is described once, as shapes, and rendered as pixels or as SVG."""
