parameters: {rabbit.password: unused}

cases:
  starts the job that a message names, and answers:
    send:
      Consume: {text: '{"job":"orders"}', attributes: {amqp$replyTo: answers}}
    expect:
      Start job/success: {attributes: {job: orders}}
      Answer: {text: '{"started":"orders"}'}

  gives no answer unless asked:
    send:
      Consume: {text: '{"job":"orders"}'}
    expect: {Start job/success: 1, Answer: 0}

  refuses other messages:
    allow: [Read settings/failure]
    send:
      Consume: ["{}", "{not JSON"]
    expect: {Refuse/success: 2, Start job/success: 0}
