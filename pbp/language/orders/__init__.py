"""From words with meanings to an order, a question or nothing."""
