components.define("age", "number")
umg.defineEntityType("type:cow", { age = "old" }) --! entity type "type:cow": age must be a number
