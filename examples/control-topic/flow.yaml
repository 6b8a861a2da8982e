name: Control topic
comments: A message in a Kafka topic starts a job, with the message's settings as attributes.
parameters: {brokers: "localhost:9092"}

services:
  Kafka: {Kafka3ConnectionService: {Bootstrap Servers: "#{brokers}"}}

steps:
  Consume:
    ConsumeKafka: {Kafka Connection Service: Kafka, Group ID: control, Topics: control, Auto Offset Reset: earliest}
    routes: {success: Read settings}
  Read settings:
    EvaluateJsonPath: {Destination: flowfile-attribute, job: $.job, since: $.since}
    routes: {matched: Names a job, unmatched: Refuse, failure: Refuse}
  Names a job:
    RouteOnAttribute: {job: "${job:isEmpty():not()}"}
    routes: {job: Start job, unmatched: Refuse}
  Start job:
    LogMessage: {Log Message: "Starting ${job} from ${since:replaceEmpty('the beginning')}"}
    terminate: [success]
  Refuse:
    LogMessage: {Log Level: warn, Log Message: "The message at offset ${kafka.offset} names no job."}
    terminate: [success]
