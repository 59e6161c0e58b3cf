"""How fast the desk is with many conversations and open items."""
