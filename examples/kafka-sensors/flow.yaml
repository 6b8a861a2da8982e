name: Sensors
comments: Publishes readings by sensor to a topic of ten partitions. The busy sensor TSS has three, and the rest share seven.
parameters: {brokers: "localhost:9092", input.dir: in, topic: sensors}

services:
  Kafka: {Kafka3ConnectionService: {Bootstrap Servers: "#{brokers}"}}

steps:
  Read:
    GetFile: {Input Directory: "#{input.dir}", Keep Source File: true}
    routes: {success: Publish}
  Publish:
    PublishKafka:
      Kafka Connection Service: Kafka
      Topic Name: "#{topic}"
      Record Reader: {CSVReader: }
      Record Writer: {JsonRecordSetWriter: {Output Grouping: One Line Per Object}}
      Message Key Field: sensor
      Reserved Partitions: "0-2 in turn: TSS"
    routes: {failure: Set aside}
    terminate: [success]
  Set aside:
    PutFile: {Directory: "set-aside/${uuid}"}
    routes: {failure: Set aside}
    terminate: [success]
