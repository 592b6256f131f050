# PIPO_CHAVE='o link do convite' docker compose up -d
services:
  pipo:
    build: .
    restart: unless-stopped
    environment:
      PIPO_CHAVE: ${PIPO_CHAVE:?ponha o link do convite em PIPO_CHAVE}
      # Opcionais: com uma destas, um modelo também responde.
      ANTHROPIC_API_KEY:
      OPENAI_API_KEY:
      OPENAI_BASE_URL:
    volumes:
      - dados:/dados
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    logging:
      options: { max-size: 5m, max-file: "3" }

volumes:
  dados:
