name: Generation
comments: A producer and a consumer that know one version of the schema. It uses the services of the flow that includes it.

parameters:
  generation:
  schema:

steps:
  Read:
    GetFile: {Input Directory: "in/#{generation}", Keep Source File: true}
    Run Schedule: 1 hour
    routes: {success: Publish}
  Publish:
    PublishKafka:
      Kafka Connection Service: Kafka
      Topic Name: orders
      Record Reader: {JsonTreeReader: }
      Record Writer:
        AvroRecordSetWriter:
          Schema Access Strategy: Use 'Schema Text' Property
          Schema Text: "#{schema}"
          Schema Write Strategy: Schema Reference Writer
          Schema Reference Writer: Header out
    routes: {failure: Set aside}
    terminate: [success]

  Consume:
    ConsumeKafka:
      Kafka Connection Service: Kafka
      Group ID: "#{generation}"
      Topics: orders
      Auto Offset Reset: earliest
      Processing Strategy: RECORD
      Record Reader:
        AvroReader:
          Schema Access Strategy: Schema Reference Reader
          Schema Reference Reader: Header in
          Schema Registry: Registry
          Reader Schema Text: "#{schema}"
      Record Writer: {JsonRecordSetWriter: {Output Grouping: One Line Per Object}}
    routes: {success: Write, parse failure: Set aside}
  Write:
    PutFile: {Directory: "out/#{generation}"}
    routes: {failure: Write}
    terminate: [success]

  Set aside:
    PutFile: {Directory: out/rejected, Conflict Resolution Strategy: replace}
    routes: {failure: Set aside}
    terminate: [success]
