package columns

// SetEager sets eager.
func SetEager(on bool) { eager = on }
