"""The rules by which a column's cells become numbers, dates or labels."""
