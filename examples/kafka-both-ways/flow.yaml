name: Both ways
comments: Publishes the rows of CSV files as JSON messages, and writes the messages of a topic to CSV files.
parameters: {brokers: "localhost:9092", input.dir: in, output.dir: out, to.topic: orders, from.topic: orders}

services:
  Kafka: {Kafka3ConnectionService: {Bootstrap Servers: "#{brokers}"}}

steps:
  Read:
    GetFile: {Input Directory: "#{input.dir}", Keep Source File: true}
    routes: {success: Publish}
  Publish:
    PublishKafka:
      Kafka Connection Service: Kafka
      Topic Name: "#{to.topic}"
      Record Reader: {CSVReader: }
      Record Writer: {JsonRecordSetWriter: {Output Grouping: One Line Per Object}}
      Message Key Field: id
    routes: {failure: Set aside}
    terminate: [success]

  Consume:
    ConsumeKafka:
      Kafka Connection Service: Kafka
      Group ID: both-ways
      Topics: "#{from.topic}"
      Auto Offset Reset: earliest
      Processing Strategy: RECORD
      Record Reader: {JsonTreeReader: }
      Record Writer: {CSVRecordSetWriter: }
    routes: {success: Name, parse failure: Set aside}
  Name:
    UpdateAttribute:
      filename: ${kafka.topic}-${kafka.partition}-${kafka.offset}.csv
    routes: {success: Write}
  Write:
    # What comes again after a crash replaces its file.
    PutFile: {Directory: "#{output.dir}", Conflict Resolution Strategy: replace}
    routes: {failure: Set aside}
    terminate: [success]

  Set aside:
    PutFile: {Directory: "#{output.dir}/set-aside/${uuid}"}
    routes: {failure: Set aside}
    terminate: [success]
