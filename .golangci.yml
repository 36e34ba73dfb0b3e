version: "2"
linters:
  default: standard
  enable: [forbidigo, misspell, unconvert, wastedassign]
  settings:
    forbidigo:
      analyze-types: true
      forbid:
        - pattern: ^math\.((Sin|Cos|Tan)h?|A(sin|cos|tan)h?|Sincos|Atan2|Exp|Exp2|Expm1|Log|Log2|Log10|Log1p|Pow|Cbrt|Hypot|Erfc?(inv)?|Gamma|Lgamma|[JY][01n])$
          pkg: ^math$
          msg: its last digit differs by processor; use package number, or simmath in a native module
        - pattern: ^rand\.(Rand\.)?(NormFloat64|ExpFloat64|NewZipf)$
          msg: it calls math.Exp and math.Log, which differ by processor; use number.Normal or number.Log
        - pattern: ^cmplx\.
          msg: it is built on functions that differ by processor
  exclusions:
    presets: [std-error-handling]
    rules:
      # These cannot feed the simulation.
      - linters: [forbidigo]
        path: _test\.go$|^(bench|cmd|internal/(app|dev|tools))/|^internal/media/(audio|render)/
      # Of the drawing packages, a tick can call only the files that measure and transform.
      - linters: [forbidigo]
        path: ^internal/media/(draw/(raster|sincos|sprite)|draw3d/paint)\.go$
