name: charges
comments: Adds the customer to each charge, found by id or else by card. Kafka to Kafka, exactly once.
Execution Engine: STATELESS
parameters: {brokers: "localhost:9092", db.url: "jdbc:sqlite:customers.db"}

services:
  Kafka:
    Kafka3ConnectionService: {Bootstrap Servers: "#{brokers}"}
  Database:
    DBCPConnectionPool: {Database Connection URL: "#{db.url}", Database Driver Class Name: org.sqlite.JDBC}
  Reader:
    JsonTreeReader:
      Schema Access Strategy: schema-text-property
      Schema Text: &schema |
        {"type": "record", "name": "charge", "fields": [
          {"name": "id", "type": "string"}, {"name": "at", "type": "long"}, {"name": "customer_id", "type": ["null", "int"]},
          {"name": "card", "type": "string"}, {"name": "merchant", "type": "string"}, {"name": "amount", "type": "double"},
          {"name": "currency", "type": "string"}, {"name": "country", "type": "string"},
          {"name": "name", "type": ["null", "string"]}, {"name": "tier", "type": ["null", "string"]}]}
  Writer:
    JsonRecordSetWriter:
      Schema Access Strategy: schema-text-property
      Schema Text: *schema
      Output Grouping: output-oneline
  By id:
    DatabaseRecordLookupService:
      Database Connection Pooling Service: Database
      Table Name: customers
      Lookup Key Column: customer_id
      Lookup Value Columns: name, tier
      Cache Size: 100000
  By card:
    DatabaseRecordLookupService:
      Database Connection Pooling Service: Database
      Table Name: customers
      Lookup Key Column: card
      Lookup Value Columns: customer_id, name, tier
      Cache Size: 100000

outputs:
  failed: {Port Function: FAILURE}

steps:
  Consume:
    ConsumeKafka:
      Kafka Connection Service: Kafka
      Group ID: charges
      Topics: charges
      Auto Offset Reset: earliest
      Commit Offsets: false
      Processing Strategy: RECORD
      Record Reader: Reader
      Record Writer: Writer
    routes: {success: Partition, parse failure: failed}
  Partition:
    PartitionRecord: {Record Reader: Reader, Record Writer: Writer, no id: "count(/customer_id[isEmpty(.)])"}
    routes: {success: Has id, failure: failed}
    terminate: [original]
  Has id:
    RouteOnAttribute:
      has id: ${'no id':equals('0')}
    routes: {has id: Look up id, unmatched: Look up card}
  Look up id:
    LookupRecord:
      Record Reader: Reader
      Record Writer: Writer
      Lookup Service: By id
      key: /customer_id
      Result RecordPath: /
      Record Result Contents: record-fields
    routes: {success: Publish, failure: failed}
  Look up card:
    LookupRecord:
      Record Reader: Reader
      Record Writer: Writer
      Lookup Service: By card
      key: /card
      Result RecordPath: /
      Record Result Contents: record-fields
    routes: {success: Publish, failure: failed}
  Publish:
    PublishKafka: {Kafka Connection Service: Kafka, Topic Name: charges-enriched, Record Reader: Reader, Record Writer: Writer}
    routes: {failure: failed}
    terminate: [success]
