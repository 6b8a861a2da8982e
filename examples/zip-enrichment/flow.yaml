name: Zip codes
comments: >-
  Adds the city and state to purchase orders, and publishes those of some cities. No connection is balanced: Kafka
  already gives each node its share.
Execution Engine: STATELESS
parameters: {brokers: "localhost:9092", zip.file: zip-codes.csv}

services:
  Kafka: {Kafka3ConnectionService: {Bootstrap Servers: "#{brokers}"}}
  JSON in: {JsonTreeReader: }
  JSON out: {JsonRecordSetWriter: {Output Grouping: One Line Per Object}}
  Zip codes: {CSVRecordLookupService: {CSV File: "#{zip.file}", Lookup Key Column: zip}}

steps:
  Consume:
    ConsumeKafka:
      Kafka Connection Service: Kafka
      Group ID: zip-codes
      Topics: purchase-orders
      Auto Offset Reset: earliest
      Processing Strategy: RECORD
      Record Reader: JSON in
      Record Writer: JSON out
    routes: {success: Add place, parse failure: Reject}
  Add place:
    LookupRecord: {Record Reader: JSON in, Record Writer: JSON out, Lookup Service: Zip codes,
      key: /zip, Result RecordPath: /place, Routing Strategy: route-to-matched-unmatched}
    routes: {matched: By city, unmatched: Reject, failure: Reject}
  By city:
    PartitionRecord: {Record Reader: JSON in, Record Writer: JSON out, city: /place/city}
    routes: {success: Which city, failure: Reject}
    terminate: [original]
  Which city:
    RouteOnAttribute: {special: "${city:in('Boston', 'Chicago')}"}
    routes: {special: Publish}
    terminate: [unmatched]
  Publish:
    PublishKafka: {Kafka Connection Service: Kafka, Topic Name: special-purchase-orders, Record Reader: JSON in, Record Writer: JSON out}
    routes: {failure: Reject}
    terminate: [success]
  Reject:
    PublishKafka: {Kafka Connection Service: Kafka, Topic Name: purchase-orders-rejected, Failure Strategy: Rollback}
    terminate: [success, failure]
