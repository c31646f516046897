"""All that a lazy frame needs: its columns, the queries, the passes and the buckets."""
