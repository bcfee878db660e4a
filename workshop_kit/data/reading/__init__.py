"""From a file, as a publisher or an office saved it, to tables of records."""
