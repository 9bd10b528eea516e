"""From paths to written files and reports: what the command line and the Python API share."""
