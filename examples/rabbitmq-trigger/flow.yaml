name: RabbitMQ trigger
comments: A message in a RabbitMQ queue starts the job that it names. A sender that gives a reply queue gets an answer.
parameters:
  brokers: "localhost:5672"
  queue: jobs
  rabbit.user: guest
  rabbit.password: {sensitive: true, env: RABBIT_PASSWORD}

steps:
  Consume:
    ConsumeAMQP: {Brokers: "#{brokers}", Username: "#{rabbit.user}", Password: "#{rabbit.password}", Queue: "#{queue}"}
    routes: {success: Read settings}
  Read settings:
    EvaluateJsonPath: {Destination: flowfile-attribute, job: $.job}
    routes: {matched: Names a job, unmatched: Refuse, failure: Refuse}
  Names a job:
    RouteOnAttribute: {job: "${job:isEmpty():not()}"}
    routes: {job: Start job, unmatched: Refuse}
  Start job:
    LogMessage: {Log Message: "Starting ${job}"}
    routes: {success: Wants an answer}

  Wants an answer:
    RouteOnAttribute: {answer: "${'amqp$replyTo':isEmpty():not()}"}
    routes: {answer: Word the answer}
    terminate: [unmatched]
  Word the answer:
    ReplaceText:
      Replacement Strategy: Always Replace
      Evaluation Mode: Entire text
      Replacement Value: '{"started":"${job:escapeJson()}"}'
    routes: {success: Answer, failure: Refuse}
  Answer:
    # The request's correlation id goes back with it.
    PublishAMQP:
      Brokers: "#{brokers}"
      Username: "#{rabbit.user}"
      Password: "#{rabbit.password}"
      Routing Key: "${'amqp$replyTo'}"
    routes: {failure: Refuse}
    terminate: [success]

  Refuse:
    LogMessage: {Log Level: warn, Log Message: "Giving up on a message: ${failure.reason:replaceEmpty('it names no job')}"}
    terminate: [success]
