name: kafka-publish
comments: Publishes each line of each file as a message, in transactions.
parameters: {brokers: "localhost:9092", input: in, output: out}

services:
  Kafka: {Kafka3ConnectionService: {Bootstrap Servers: "#{brokers}"}}

steps:
  Read:
    GetFile: {Input Directory: "#{input}"}
    routes: {success: Publish}
  Publish:
    PublishKafka: {Kafka Connection Service: Kafka, Topic Name: "#{output}", Message Demarcator: "\n"}
    terminate: [success, failure]
