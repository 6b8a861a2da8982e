name: Lines to Kafka
comments: Publishes each line of a file as a message. The file is streamed, and readers see all of its lines or none.
parameters: {brokers: "localhost:9092", input.dir: in, topic: lines}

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
      Message Demarcator: "\n"
      Kafka Key: ${filename} # One key is one partition, which keeps a file's lines in order.
    routes: {failure: Set aside}
    terminate: [success]
  Set aside:
    PutFile: {Directory: "set-aside/${uuid}"}
    routes: {failure: Set aside}
    terminate: [success]
