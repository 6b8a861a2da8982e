name: kafka-consume
comments: Writes messages to files, one a line. Offsets are committed once the files are synced.
parameters: {brokers: "localhost:9092", group: bench, input: in, output: out}

services:
  Kafka: {Kafka3ConnectionService: {Bootstrap Servers: "#{brokers}"}}

steps:
  Consume:
    ConsumeKafka:
      Kafka Connection Service: Kafka
      Group ID: "#{group}"
      Topics: "#{input}"
      Auto Offset Reset: earliest
      Processing Strategy: DEMARCATOR
      Message Demarcator: "\n"
    routes: {success: Write}
  Write:
    PutFile: {Directory: "#{output}"}
    terminate: [success, failure]
