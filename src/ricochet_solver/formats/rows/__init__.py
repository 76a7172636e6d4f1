"""The formats that are rows of marks: contest and grid."""
