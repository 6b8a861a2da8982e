name: kafka-copy
comments: Copies a topic exactly once, with one FlowFile for each message.
Execution Engine: STATELESS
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
      Commit Offsets: false
    routes: {success: Publish}
  Publish:
    PublishKafka: {Kafka Connection Service: Kafka, Topic Name: "#{output}", Failure Strategy: Rollback}
    terminate: [success, failure]
