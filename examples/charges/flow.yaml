name: Charges
comments: Adds the customer to each card charge. Kafka to Kafka in one transaction, so exactly once.
Execution Engine: STATELESS
parameters: {brokers: "localhost:9092", group: charges, output.topic: charges-enriched, db.url: "jdbc:sqlite:customers.db"}

services:
  Kafka: {Kafka3ConnectionService: {Bootstrap Servers: "#{brokers}"}}
  JSON in: {JsonTreeReader: }
  JSON out: {JsonRecordSetWriter: {Output Grouping: One Line Per Object}}
  Database: {DBCPConnectionPool: {Database Connection URL: "#{db.url}", Database Driver Class Name: org.sqlite.JDBC}}
  Accounts:
    DatabaseRecordLookupService: {Database Connection Pooling Service: Database, Table Name: accounts,
      Lookup Key Column: account, Lookup Value Columns: "name, tier", Cache Size: 100000}
  Cards:
    DatabaseRecordLookupService: {Database Connection Pooling Service: Database, Table Name: cards,
      Lookup Key Column: card, Lookup Value Columns: "name, tier", Cache Size: 100000}

steps:
  Consume:
    ConsumeKafka:
      Kafka Connection Service: Kafka
      Group ID: "#{group}"
      Topics: charges
      Auto Offset Reset: earliest
      Commit Offsets: false # The transaction commits them; without one the flow is refused.
      Processing Strategy: RECORD
      Record Reader: JSON in
      Record Writer: JSON out
    routes: {success: Partition, parse failure: Reject}
  Partition:
    PartitionRecord: {Record Reader: JSON in, Record Writer: JSON out, kind: /kind}
    routes: {success: Which kind, failure: Reject}
    terminate: [original]
  Which kind:
    RouteOnAttribute: {account: "${kind:equals('account')}", card: "${kind:equals('card')}"}
    routes: {account: Look up account, card: Look up card, unmatched: Reject}
  Look up account:
    LookupRecord: {Record Reader: JSON in, Record Writer: JSON out, Lookup Service: Accounts,
      key: /identifier, Result RecordPath: /customer}
    routes: {success: Publish, failure: Reject}
  Look up card:
    LookupRecord: {Record Reader: JSON in, Record Writer: JSON out, Lookup Service: Cards,
      key: /identifier, Result RecordPath: /customer}
    routes: {success: Publish, failure: Reject}
  Publish:
    PublishKafka: {Record Reader: JSON in, Record Writer: JSON out, Kafka Connection Service: Kafka,
      Topic Name: "#{output.topic}"}
    routes: {failure: Reject}
    terminate: [success]
  Reject:
    PublishKafka: {Kafka Connection Service: Kafka, Topic Name: charges-rejected, Failure Strategy: Rollback}
    terminate: [success, failure]
