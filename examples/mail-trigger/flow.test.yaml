parameters: {mail.password: unused}

cases:
  starts the job that the operators name:
    send:
      New mail: {text: "From: Operations <ops@example.org>\nSubject: Run daily-sales\n\nThanks"}
    expect:
      Answer: {attributes: {job: daily-sales}}

  ignores other senders, and other subjects:
    send:
      New mail:
        - "From: \"ops@example.org\" <someone@example.com>\nSubject: Run daily-sales\n\n"
        - "From: ops@example.org\nSubject: Lunch?\n\n"
    expect: {Ignore/success: 2, Answer: 0}
