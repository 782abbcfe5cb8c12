"""What all stages share: leases, fingerprints, units of work, publishing, and the runner."""
