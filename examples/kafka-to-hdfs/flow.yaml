name: Orders to HDFS
comments: Merges orders into Parquet files. Their offsets are committed only once the file is closed and has its name.
Execution Engine: STATELESS
Stateless Flow Timeout: 10 min
parameters:
  brokers: localhost:9092
  hadoop.files: /etc/hadoop/conf/core-site.xml, /etc/hadoop/conf/hdfs-site.xml
  folder: /data/orders
  file.records: 100000
  file.age: 5 min

services:
  Kafka: {Kafka3ConnectionService: {Bootstrap Servers: "#{brokers}"}}
  # A fixed schema gives all files the same columns, and the amount its digits.
  Orders:
    JsonTreeReader:
      Schema Access Strategy: Use 'Schema Text' Property
      Schema Text: |
        {"type": "record", "name": "order", "fields": [
          {"name": "id", "type": "long"},
          {"name": "customer", "type": "string"},
          {"name": "amount", "type": {"type": "bytes", "logicalType": "decimal", "precision": 18, "scale": 2}}]}

chain: [Consume, Merge]
steps:
  Consume:
    ConsumeKafka:
      Kafka Connection Service: Kafka
      Group ID: orders-to-hdfs
      Topics: orders
      Auto Offset Reset: earliest
      Processing Strategy: RECORD
      Record Reader: Orders
      Record Writer: {JsonRecordSetWriter: }
    routes: {parse failure: Set aside}
  Merge:
    MergeRecord:
      Record Reader: Orders
      Record Writer: {ParquetRecordSetWriter: {Compression Type: SNAPPY}}
      Minimum Number of Records: "#{file.records}"
      Maximum Number of Records: "#{file.records}"
      Max Bin Age: "#{file.age}"
    routes: {merged: Name, failure: Set aside}
    terminate: [original]
  Name:
    UpdateAttribute: {filename: "${uuid}.parquet"}
    routes: {success: Write}
  Write:
    PutHDFS:
      Hadoop Configuration Resources: "#{hadoop.files}"
      Directory: "#{folder}/day=${now():format('yyyy-MM-dd', 'UTC')}"
    routes: {failure: not written}
    terminate: [success]
  Set aside:
    PutHDFS: {Hadoop Configuration Resources: "#{hadoop.files}", Directory: "#{folder}-rejected"}
    routes: {failure: not written}
    terminate: [success]

outputs:
  not written: {Port Function: FAILURE}
