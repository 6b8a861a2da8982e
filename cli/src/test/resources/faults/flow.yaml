name: Postings
comments: Adds the holder to each posting. Its time-outs are short, so that the faults are soon over.
Execution Engine: STATELESS
Dead Letter Topic: dead
parameters: {brokers: "", name: "", protocol: classic, transactions: "true", db.url: ""}

services:
  Kafka:
    Kafka3ConnectionService:
      Bootstrap Servers: "#{brokers}"
      Client Timeout: 12 secs
      group.protocol: "#{protocol}"
      transaction.timeout.ms: 4000
      session.timeout.ms: 3000
  JSON in: {JsonTreeReader: }
  JSON out: {JsonRecordSetWriter: {Output Grouping: One Line Per Object}}
  Database: {DBCPConnectionPool: {Database Connection URL: "#{db.url}", Database Driver Class Name: org.sqlite.JDBC}}
  Accounts:
    DatabaseRecordLookupService: {Database Connection Pooling Service: Database, Table Name: accounts,
      Lookup Key Column: account, Lookup Value Columns: holder}

outputs:
  failed: {Port Function: FAILURE}

steps:
  Consume:
    ConsumeKafka:
      Kafka Connection Service: Kafka
      Group ID: "#{name}"
      Topics: "#{name}-in"
      Auto Offset Reset: earliest
      Processing Strategy: RECORD
      Record Reader: JSON in
      Record Writer: JSON out
    routes: {success: Look up, parse failure: failed}
  Look up:
    LookupRecord: {Record Reader: JSON in, Record Writer: JSON out, Lookup Service: Accounts, key: /account,
      Result RecordPath: /details}
    routes: {success: Publish, failure: failed}
  Publish:
    PublishKafka: {Kafka Connection Service: Kafka, Topic Name: "#{name}-out", Transactions Enabled: "#{transactions}",
      Record Reader: JSON in, Record Writer: JSON out, Message Key Field: account}
    routes: {failure: failed}
    terminate: [success]
