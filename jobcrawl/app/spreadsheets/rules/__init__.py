"""Reading a spreadsheet's rows, and finding the jobs that they are about."""
