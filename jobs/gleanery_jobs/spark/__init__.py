"""What it takes to run on Spark: Java, a session, the way to the executors, and the job to submit."""
