# The Word file.
not_a_record: This is an editable copy of the results, not an audit record.
