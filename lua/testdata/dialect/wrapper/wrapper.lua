-- Replaces components for the mods that depend on this one.
umg.expose("components", { project = components.project, wrapped = true })
