name: HTTP trigger
comments: Starts a run when a scheduler such as Airflow posts a schedule's name, or a job's whole configuration.
parameters: {host: 127.0.0.1, port: 8085}

services:
  Callers: {StandardHttpContextMap: }

steps:
  Listen:
    HandleHttpRequest:
      Hostname: "#{host}"
      Listening Port: "#{port}"
      HTTP Context Map: Callers
      Allowed Paths: /start
      Allow GET: false
      Allow PUT: false
      Allow DELETE: false
      Request Maximum Size: 1 MB
    comments: For HTTPS, add an SSL Context Service. With a truststore and Need Authentication, only known callers get in.
    routes: {success: Read}

  Read:
    EvaluateJsonPath:
      Destination: flowfile-attribute
      schedule: $.schedule
      job: $.job
      source.table: $.source.table
      source.since: $.source.since
    routes: {matched: Sort, unmatched: Explain, failure: Explain}

  Sort:
    RouteOnAttribute:
      schedule: ${schedule:isEmpty():not()}
      configuration: ${schedule:isEmpty():and(${job:isEmpty():not()})}
    routes: {schedule: [Accept, Run schedule], configuration: [Accept, Run job], unmatched: Explain}

  Accept:
    HandleHttpResponse: {HTTP Context Map: Callers, HTTP Status Code: 202, Content-Type: application/json}
    comments: The request is on disk by now, so the run survives a crash.
    terminate: [success, failure]

  Explain:
    ReplaceText:
      Replacement Strategy: Always Replace
      Evaluation Mode: Entire text
      Replacement Value: Send JSON with "schedule" or "job".
    routes: {success: Refuse, failure: Refuse}

  Refuse:
    HandleHttpResponse: {HTTP Context Map: Callers, HTTP Status Code: 400, Content-Type: text/plain}
    terminate: [success, failure]

  Run schedule:
    LogAttribute: {Attributes to Log: schedule}
    comments: Put the look-up of this schedule's jobs here, as in jobs-from-table.
    terminate: [success]

  Run job:
    LogAttribute: {Attributes to Log: "job, source.table, source.since"}
    comments: Put the pipeline here.
    terminate: [success]
