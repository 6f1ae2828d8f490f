"""Spreadsheets: CSV, TSV and XLSX tables, read as people keep them and written safely."""
