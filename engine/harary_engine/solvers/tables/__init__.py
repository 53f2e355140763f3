"""Tables of results, each filled by many searches or by a formula."""
