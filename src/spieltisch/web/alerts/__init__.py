"""Turn alerts by e-mail or a chat service, for slow games."""
