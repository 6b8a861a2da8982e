cases:
  picks out a large payment:
    send:
      payments: {text: '{"amount": 4500}'}
    expect:
      large: {attributes: {amount: 4500}}
