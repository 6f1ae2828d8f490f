"""What outlasts a job: clients and their rates, and making, correcting and copying jobs."""
