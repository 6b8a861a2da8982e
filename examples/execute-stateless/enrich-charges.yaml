name: Enrich charges

parameters: {brokers: , group: , tables: }

services:
  JSON in: {JsonTreeReader: }
  JSON out: {JsonRecordSetWriter: {Output Grouping: One Line Per Object}}
  Accounts: {CSVRecordLookupService: {CSV File: "#{tables}/accounts.csv", Lookup Key Column: account}}
  Cards: {CSVRecordLookupService: {CSV File: "#{tables}/cards.csv", Lookup Key Column: card}}

outputs: [success, failure]

groups:
  Gather:
    comments: Nothing leaves until all of a poll is through, so the publisher gets it as one batch.
    FlowFile Concurrency: SINGLE_BATCH_PER_NODE
    Outbound Policy: BATCH_OUTPUT
    outputs: [enriched, failed]
    routes: {enriched: Publish, failed: failure}
    steps:
      Consume:
        ConsumeKafkaRecord_2_6:
          bootstrap.servers: "#{brokers}"
          topic: charges
          group.id: "#{group}"
          auto.offset.reset: earliest
          Commit Offsets: false
          record-reader: JSON in
          record-writer: JSON out
        routes: {success: Partition, parse.failure: failed}
      Partition:
        PartitionRecord: {Record Reader: JSON in, Record Writer: JSON out, kind: /kind}
        routes: {success: Which kind, failure: failed}
        terminate: [original]
      Which kind:
        RouteOnAttribute: {account: "${kind:equals('account')}", card: "${kind:equals('card')}"}
        routes: {account: Look up account, card: Look up card, unmatched: failed}
      Look up account:
        LookupRecord: {Record Reader: JSON in, Record Writer: JSON out, Lookup Service: Accounts,
          key: /identifier, Result RecordPath: /customer}
        routes: {success: enriched, failure: failed}
      Look up card:
        LookupRecord: {Record Reader: JSON in, Record Writer: JSON out, Lookup Service: Cards,
          key: /identifier, Result RecordPath: /customer}
        routes: {success: enriched, failure: failed}

steps:
  Publish:
    PublishKafkaRecord_2_6:
      bootstrap.servers: "#{brokers}"
      topic: charges-enriched
      use-transactions: true
      acks: all
      record-reader: JSON in
      record-writer: JSON out
    routes: {success: success, failure: failure}
