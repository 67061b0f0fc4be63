services:
  grader:
    build: .
    init: true
    restart: unless-stopped
    environment:
      GRADER_URL: ${GRADER_URL:-http://127.0.0.1:8000}
    ports:
      - "${GRADER_BIND:-127.0.0.1}:8000:8000"
    volumes:
      - data:/data
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

volumes:
  data:
