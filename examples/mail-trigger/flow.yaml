name: A mail as a trigger
comments: A mail from the operators with a subject such as "Run daily-sales" starts that job, and is answered.
parameters:
  mail.host: localhost
  imap.port: "993"
  smtp.port: "587"
  mail.tls: "true"
  mail.user: jobs@example.org
  mail.password: {sensitive: true, env: MAIL_PASSWORD}
  operators: ops@example.org

steps:
  New mail:
    ConsumeIMAP:
      Host Name: "#{mail.host}"
      Port: "#{imap.port}"
      Use SSL: "#{mail.tls}"
      User Name: "#{mail.user}"
      Password: "#{mail.password}"
      Mark Messages as Read: true
    routes: {success: Read headers}
  Read headers:
    ExtractEmailHeaders: {}
    routes: {success: Read request, failure: Ignore}
  Read request:
    UpdateAttribute:
      sender: "${email.headers.from.0:replaceAll('^.*<|>$', ''):toLower()}"
      job: "${email.headers.subject:substringAfter(' ')}"
    routes: {success: Is an order}
  Is an order:
    RouteOnAttribute:
      order: "${sender:equals(#{operators}):and(${email.headers.subject:matches('(?i)run [a-z0-9-]+')})}"
    comments: Anyone can write any From header. Have the mail server turn away what it cannot authenticate.
    routes: {order: Start job, unmatched: Ignore}
  Start job:
    LogMessage: {Log Message: "Starting ${job}"}
    comments: Put the pipeline here.
    routes: {success: Answer}
  Answer:
    PutEmail:
      SMTP Hostname: "#{mail.host}"
      SMTP Port: "#{smtp.port}"
      SMTP START TLS: "#{mail.tls}"
      SMTP Username: "#{mail.user}"
      SMTP Password: "#{mail.password}"
      From: "#{mail.user}"
      To: "#{operators}"
      Subject: "Started ${job}"
    terminate: [success, failure]
  Ignore:
    LogMessage: {Log Level: warn, Log Message: "A mail from ${sender} started nothing."}
    terminate: [success]
