# Needs the plugin's jar: millrace test examples/plugin --plugins examples/plugin/target
cases:
  accepts a number with the right check digit:
    send:
      payments: {attributes: {card: 4242 4242 4242 4242}}
    expect:
      accepted: {attributes: {card.last4: 4242}}

  rejects a mistyped number:
    send:
      payments: {attributes: {card: 4242 4242 4242 4243}}
    expect:
      rejected: {absent: [card.last4]}
