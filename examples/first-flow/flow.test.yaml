cases:
  holds a large order:
    send:
      Make up orders: {text: '{"id": 1, "total": 450}'}
    expect:
      Hold for review/success: {attributes: {total: "450", status: held}}

  approves a small one:
    send:
      Make up orders: {text: '{"id": 2, "total": 400}'}
    expect:
      Approve/success: {attributes: {status: approved}}
