cases:
  signs each invoice:
    send:
      Consume: {text: '{"id":7}'}
    expect:
      Publish: {text: '{"id":7}', attributes: {invoice: "7", member: first}}
