name: Table to Kafka
comments: Publishes each new or changed customer as a message, keyed by its id. At least once.
parameters: {db.url: "jdbc:sqlite:shop.db", brokers: "localhost:9092", topic: customers}

services:
  Database: {DBCPConnectionPool: {Database Connection URL: "#{db.url}", Database Driver Class Name: org.sqlite.JDBC}}
  Kafka: {Kafka3ConnectionService: {Bootstrap Servers: "#{brokers}"}}
  JSON in: {JsonTreeReader: }
  JSON out: {JsonRecordSetWriter: {Output Grouping: One Line Per Object}}

steps:
  Read changes:
    QueryDatabaseTableRecord:
      Database Connection Pooling Service: Database
      Table Name: customers
      Maximum-value Columns: updated_at, id
      Max Rows Per FlowFile: 10000
      Record Writer: JSON out
    Run Schedule: 5 sec
    routes: {success: Publish}
  Publish:
    PublishKafka: {Kafka Connection Service: Kafka, Topic Name: "#{topic}", Record Reader: JSON in, Record Writer: JSON out,
      Message Key Field: id, Failure Strategy: Rollback}
    terminate: [success, failure]
