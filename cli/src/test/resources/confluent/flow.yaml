# With NiFi 1's strategies for reading, and a writer that registers.
Execution Engine: STATELESS
parameters: {brokers: , registry: }
services:
  Kafka: {Kafka3ConnectionService: {Bootstrap Servers: "#{brokers}"}}
  Registry: {ConfluentSchemaRegistry: {url: "#{registry}"}}
  In: {AvroReader: {schema-access-strategy: confluent-encoded, schema-registry: Registry, Reader Schema Name: payments-value}}
  Between: {AvroRecordSetWriter: {Schema Write Strategy: confluent-encoded}}
  Header: {ConfluentEncodedSchemaReferenceWriter: {Register Under Subject: payments-copied-value, Schema Registry: Registry}}
  Out: {AvroRecordSetWriter: {Schema Write Strategy: schema-reference-writer, Schema Reference Writer: Header}}
steps:
  Consume:
    ConsumeKafka: {Kafka Connection Service: Kafka, Group ID: copy, Topics: payments, Auto Offset Reset: earliest,
      Processing Strategy: RECORD, Record Reader: In, Record Writer: Between}
    routes: {success: Publish}
    terminate: [parse failure]
  Publish:
    PublishKafka: {Kafka Connection Service: Kafka, Topic Name: payments-copied, Record Reader: In, Record Writer: Out}
    terminate: [success, failure]
