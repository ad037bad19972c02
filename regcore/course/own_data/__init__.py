"""From a file of the reader's own to a tested model: lesson 16's reader, analysis and workbench."""
