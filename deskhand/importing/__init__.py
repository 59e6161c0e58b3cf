"""Reading a shop's files as people save them. Packs say what the columns mean."""
