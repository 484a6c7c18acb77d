# shellcheck shell=bash

# PySpark's package holds all of Apache Spark. Executors write into Spark's home, so that is a folder of links.
setup_spark() {
  conda_install spark --no-deps pyspark=4.1.2
  export SPARK_HOME=$root/build/spark
  mkdir -p "$SPARK_HOME"
  ln -sf "$deps"/spark/pyspark/{bin,jars} "$SPARK_HOME"
  # Spark has no authentication by default, so it listens on loopback alone.
  export SPARK_LOCAL_IP=127.0.0.1 SPARK_LOCAL_HOSTNAME=localhost
}
