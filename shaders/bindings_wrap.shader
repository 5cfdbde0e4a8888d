(
    name: "DusklineBindings",
    resources: [],
    passes: [],
)
