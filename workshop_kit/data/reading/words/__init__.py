"""The words by which the reader knows a table: English, French, Spanish, Portuguese, German."""
