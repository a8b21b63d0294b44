version: "2"
run:
  build-tags:
    - manual
linters:
  default: standard
  enable:
    - copyloopvar
    - depguard
    - errorlint
    - exhaustive
    - gocritic
    - intrange
    - nilerr
    - revive
    - unconvert
    - unparam
  settings:
    depguard:
      rules:
        data:
          files: ["${config-path}/data/**"]
          deny:
            - { pkg: lyapscope/analysis, desc: &order "imports run cmd, tui, internal, analysis, data" }
            - { pkg: lyapscope/internal, desc: *order }
            - { pkg: lyapscope/tui, desc: *order }
        analysis:
          files: ["${config-path}/analysis/**"]
          deny:
            - { pkg: lyapscope/internal, desc: *order }
            - { pkg: lyapscope/tui, desc: *order }
            - { pkg: charm.land, desc: &silent "the engine draws nothing" }
            - { pkg: github.com/charmbracelet, desc: *silent }
        engine:
          files: ["${config-path}/analysis/**", "!$test"]
          deny:
            - { pkg: lyapscope/data/table, desc: "the engine takes a data.Series, and reads no file" }
        families:
          files: ["$all", "!$test", "!${config-path}/analysis/model/**"]
          deny:
            - { pkg: lyapscope/analysis/model/nnet, desc: "outside the families, a model is a model.Model" }
        internal:
          files: ["${config-path}/internal/**"]
          deny:
            - { pkg: lyapscope/tui, desc: *order }
    exhaustive:
      default-signifies-exhaustive: true
  exclusions:
    presets:
      - std-error-handling
formatters:
  enable:
    - gofmt
