"""From a file as its source keeps it to rows: survey, preview, import, and take back."""
