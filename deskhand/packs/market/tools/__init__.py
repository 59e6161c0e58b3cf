"""The three tools that handle language are model steps. The other six are plain code."""
