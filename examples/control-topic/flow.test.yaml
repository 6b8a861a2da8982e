cases:
  starts the job that a message names:
    send:
      Consume: {text: '{"job":"orders","since":"2027-03-01"}'}
    expect:
      Start job/success: {attributes: {job: orders, since: "2027-03-01"}}

  refuses other messages:
    allow: [Read settings/failure]
    send:
      Consume: ["{}", "{not JSON"]
    expect: {Refuse/success: 2, Start job/success: 0}
