"""The morning's news: Today, the digest, and the channels that it is sent to."""
