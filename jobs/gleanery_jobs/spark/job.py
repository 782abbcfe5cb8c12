"""The application for `spark-submit`. It takes the words of the `gleanery` command:

spark-submit job.py run rail.yaml --stages strip
"""

from gleanery_jobs.spark.submitted import main

if __name__ == "__main__":
    main()
